import { NotFound } from "@/shell/DeadEnds";
import { Route, Switch } from "wouter";
import { CheckPage } from "./result/CheckPage";
import { SharedPage } from "./result/SharedPage";
import { StartPage } from "./start/StartPage";

export default function CheckPages() {
  return (
    <Switch>
      <Route path="/" component={StartPage} />
      <Route path="/checks/:id">{({ id }) => <CheckPage id={id} />}</Route>
      <Route path="/shared/:token">{({ token }) => <SharedPage token={token} />}</Route>
      <Route component={NotFound} />
    </Switch>
  );
}
