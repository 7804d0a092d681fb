import { api } from "@/api/client";
import { refresh, usePaged } from "@/api/queries";
import { type Entry, zPageEntry } from "@/api/schemas";
import { useFormats } from "@/i18n/formats";
import { ConfirmButton } from "@/ui/Dialog";
import { useCommonWords } from "@/ui/messages";
import { Page } from "@/ui/Page";
import { ExternalLink } from "@/ui/Receipt";
import { Empty, Loaded, ShowMore } from "@/ui/states";
import { Table } from "@/ui/Table";
import { LibraryBig, Trash2 } from "lucide-react";
import { AddSources } from "./AddSources";
import { useWords } from "./messages";

export default function LibraryPage() {
  const words = useWords();
  const entries = usePaged("/library", zPageEntry);
  return (
    <Page narrow title={words.title} lede={words.lede}>
      <AddSources />
      <Loaded query={entries}>
        {(rows) =>
          rows.length ? (
            <Entries rows={rows} />
          ) : (
            <Empty icon={LibraryBig} title={words.empty}>
              {words.emptyWhy}
            </Empty>
          )
        }
      </Loaded>
      <ShowMore query={entries} />
    </Page>
  );
}

function Entries({ rows }: { rows: Entry[] }) {
  const words = useWords();
  const common = useCommonWords();
  const formats = useFormats();
  return (
    <Table
      caption={words.title}
      rows={rows}
      rowKey={({ id }) => id}
      columns={[
        {
          heading: words.name,
          cell: ({ location }) => <ExternalLink href={location}>{location}</ExternalLink>,
        },
        {
          heading: words.kind,
          cell: ({ kind, documents }) =>
            kind === "folder" ? `${words.kinds.folder}, ${words.documents(documents)}` : words.kinds[kind],
        },
        { heading: words.when, wideOnly: true, end: true, cell: (entry) => formats.date(entry.added_at) },
        {
          heading: common.remove,
          unlabelled: true,
          end: true,
          cell: ({ id, location }) => (
            <ConfirmButton
              kind="quiet"
              icon={Trash2}
              title={words.remove(location)}
              confirm={common.remove}
              action={() => api.delete(`/library/${id}`).then(() => refresh("/library"))}
            >
              {words.removeWhy}
            </ConfirmButton>
          ),
        },
      ]}
    />
  );
}
