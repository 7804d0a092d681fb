import "./account.css";
import { api } from "@/api/client";
import { queries, refresh, SESSION, useAction } from "@/api/queries";
import { type SignIn, zSession } from "@/api/schemas";
import { Button } from "@/ui/Button";
import { Form, TextField } from "@/ui/forms";
import { Page } from "@/ui/Page";
import { ErrorNotice } from "@/ui/states";
import { useWords } from "./messages";

/** Stands in for the page that was asked for, which appears once the reader has signed in. */
export default function SignInPage() {
  const words = useWords();
  const signIn = useAction(async (body: SignIn) => {
    await api.post(SESSION, zSession, body);
    // What was loaded earlier may be another user's.
    queries.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION });
    await refresh(SESSION);
  });
  return (
    <div className="sign-in">
      <Page title={words.signIn} lede={words.signInLede}>
        <Form
          className="card stack"
          onSubmit={(field) => signIn.mutate({ name: field("name"), password: field("password") })}
        >
          <TextField label={words.name} name="name" autoComplete="username" autoCapitalize="none" required />
          <TextField
            label={words.password}
            name="password"
            type="password"
            autoComplete="current-password"
            required
          />
          <ErrorNotice error={signIn.error} />
          <Button kind="primary" type="submit" busy={signIn.isPending}>
            {words.signIn}
          </Button>
        </Form>
        <p className="muted small">{words.noAccount}</p>
      </Page>
    </div>
  );
}
