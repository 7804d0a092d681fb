import { API } from "@/api/client";
import { usePaged, useResource } from "@/api/queries";
import { type PlazaReport, zPagePlazaReport, zPageWalletLine } from "@/api/schemas";
import { useUser } from "@/api/session";
import { useLanguage } from "@/i18n/messages";
import { Button } from "@/ui/Button";
import { DialogButton } from "@/ui/Dialog";
import { Form } from "@/ui/forms";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";
import { Landmark, Search, SearchX } from "lucide-react";
import { useCallback } from "react";
import { Link } from "wouter";
import { useFilter, withQuery } from "../filters";
import { useLabNames } from "../names";
import { Paged } from "../Paged";
import { PLAZA } from "../projects";
import { RailPart } from "../RailPart";
import { Wallet } from "../Wallet";
import { Episodes } from "./Episodes";
import { useWords } from "./messages";
import { Story } from "./Story";

const LONGEST_SEARCH = 200;

export function PlazaPage() {
  const words = useWords();
  const language = useLanguage();
  const [search, setSearch] = useFilter("q");
  const query = usePaged(withQuery(PLAZA, { q: search, limit: 12 }), zPagePlazaReport);
  const clear = (
    <Button kind="link" onClick={() => setSearch("")}>
      {words.clear}
    </Button>
  );
  const empty = search ? (
    <Empty icon={SearchX} title={words.noMatch} action={clear} />
  ) : (
    <Empty
      icon={Landmark}
      title={words.empty}
      action={
        <Link href="/research" className="button primary">
          {words.ask}
        </Link>
      }
    >
      {words.emptyWhy}
    </Empty>
  );
  return (
    <Page title={words.title} lede={words.lede} actions={<SearchBox search={search} onSearch={setSearch} />}>
      <div className="with-rail">
        <Paged query={query} empty={empty}>
          {(posts) =>
            search ? (
              <RailPart title={words.matches(search)} aside={clear}>
                <Stories posts={posts} />
              </RailPart>
            ) : (
              <FrontPage posts={posts} />
            )
          }
        </Paged>
        <div className="rail stack">
          <Episodes search={search} />
          <div className="stack tight">
            <Earnings />
            <a className="small" href={API + withQuery(`${PLAZA}/feed`, { language })}>
              {words.feed}
            </a>
          </div>
        </div>
      </div>
    </Page>
  );
}

function SearchBox({ search, onSearch }: { search: string; onSearch: (words: string) => void }) {
  const words = useWords();
  // Not a `key`, which would take the keyboard's focus away at each search.
  const showSearch = useCallback(
    (input: HTMLInputElement | null) => {
      if (input) input.value = search;
    },
    [search],
  );
  return (
    <Form className="search one-line" role="search" onSubmit={(field) => onSearch(field("q").trim())}>
      <input
        ref={showSearch}
        className="input"
        type="search"
        name="q"
        aria-label={words.search}
        placeholder={words.search}
        maxLength={LONGEST_SEARCH}
      />
      <Button type="submit" icon={Search} aria-label={words.find} />
    </Form>
  );
}

function FrontPage({ posts }: { posts: PlazaReport[] }) {
  const words = useWords();
  const pinned = posts.filter((post) => post.pinned);
  const rest = posts.filter((post) => !post.pinned);
  return (
    <div className="front-page stack loose">
      {pinned.length > 0 && (
        <RailPart title={words.pinned}>
          <Stories posts={pinned} />
        </RailPart>
      )}
      {rest.length > 0 && (
        <RailPart title={pinned.length ? words.earlier : words.latest}>
          <Stories posts={rest} />
        </RailPart>
      )}
    </div>
  );
}

function Stories({ posts }: { posts: PlazaReport[] }) {
  return (
    <div className="stories ruled">
      {posts.map((post) => (
        <Story key={post.id} post={post} />
      ))}
    </div>
  );
}

function Earnings() {
  const words = useWords();
  const names = useLabNames();
  const enabled = useUser() !== null;
  const latest = useResource("/wallet?limit=1", zPageWalletLine, { enabled }).data?.items[0];
  if (!latest) return null;
  return (
    <p className="aside">
      {words.earned(names.coins(latest.balance))}{" "}
      <DialogButton kind="link" wide label={names.wallet.title} title={names.wallet.title}>
        {() => <Wallet path="/wallet" />}
      </DialogButton>
    </p>
  );
}
