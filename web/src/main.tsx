import "./styles/index.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { queries } from "./api/queries";
import { applyPreferences, language } from "./shell/preferences";
import { Shell } from "./shell/Shell";

applyPreferences();
// Some of the server's answers are in the reader's language.
language.subscribe(() => void queries.invalidateQueries());

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <Shell />
    </QueryClientProvider>
  </StrictMode>,
);
