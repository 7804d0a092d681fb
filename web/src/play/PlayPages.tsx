import { NotFound } from "@/shell/DeadEnds";
import { Route, Switch } from "wouter";
import { GamePage } from "./GamePage";
import { LobbyPage } from "./LobbyPage";
import "./play.css";

export default function PlayPages() {
  return (
    <Switch>
      <Route path="/play" component={LobbyPage} />
      <Route path="/play/:id">{({ id }) => <GamePage key={id} id={id} />}</Route>
      <Route component={NotFound} />
    </Switch>
  );
}
