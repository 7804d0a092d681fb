import { usePaged } from "@/api/queries";
import { type User, zPageUser } from "@/api/schemas";
import { useFormats } from "@/i18n/formats";
import { Badge } from "@/ui/Badge";
import { Page } from "@/ui/Page";
import { Loaded, ShowMore } from "@/ui/states";
import { Table } from "@/ui/Table";
import { useWords } from "./messages";
import { AddUser, EditUser } from "./UserForms";
import { WithAccounts } from "./WithAccounts";

export default function UsersPage() {
  const words = useWords();
  const users = usePaged("/users", zPageUser);
  return (
    <WithAccounts>
      <Page narrow title={words.users} lede={words.usersLede} actions={users.data && <AddUser />}>
        <Loaded query={users}>{(rows) => <Users rows={rows} />}</Loaded>
        <ShowMore query={users} />
      </Page>
    </WithAccounts>
  );
}

function Users({ rows }: { rows: User[] }) {
  const words = useWords();
  const formats = useFormats();
  return (
    <Table
      caption={words.users}
      rows={rows}
      rowKey={({ id }) => id}
      columns={[
        { heading: words.name, cell: ({ name }) => name },
        { heading: words.role, cell: ({ role }) => words.roles[role] },
        {
          heading: words.state,
          cell: ({ disabled }) => (
            <Badge tone={disabled ? "bad" : "good"}>{disabled ? words.disabled : words.active}</Badge>
          ),
        },
        { heading: words.created, wideOnly: true, cell: (user) => formats.date(user.created_at) },
        {
          heading: words.edit,
          unlabelled: true,
          end: true,
          cell: (user) => <EditUser user={user} />,
        },
      ]}
    />
  );
}
