import { usePaged } from "@/api/queries";
import { zPageWalletLine } from "@/api/schemas";
import { useFormats } from "@/i18n/formats";
import { Empty } from "@/ui/states";
import { Table } from "@/ui/Table";
import { Coins } from "lucide-react";
import { useLabNames } from "./names";
import { Paged } from "./Paged";
import { ProjectLink } from "./parts";

/** Every coin that came or went, with its reason. */
export function Wallet({ path }: { path: string }) {
  const words = useLabNames().wallet;
  const formats = useFormats();
  return (
    <Paged
      query={usePaged(`${path}?limit=20`, zPageWalletLine)}
      empty={<Empty icon={Coins} title={words.empty} />}
    >
      {(lines) => (
        <Table
          caption={words.title}
          rows={lines}
          rowKey={({ id }) => id}
          columns={[
            {
              heading: words.why,
              cell: ({ explanation, project_id, project_title, at }) => (
                <>
                  {explanation}
                  <p className="aside">
                    {formats.date(at)}
                    {project_id && project_title && (
                      <>
                        {" · "}
                        <ProjectLink id={project_id} title={project_title} />
                      </>
                    )}
                  </p>
                </>
              ),
            },
            {
              heading: "LBC",
              end: true,
              cell: ({ amount }) => (
                <strong className="toned" data-tone={amount < 0 ? "bad" : "good"}>
                  {formats.signed(amount)}
                </strong>
              ),
            },
            { heading: words.balance, end: true, cell: ({ balance }) => formats.number(balance) },
          ]}
        />
      )}
    </Paged>
  );
}
