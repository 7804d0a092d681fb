import { config } from "zod";

// The server's content security policy forbids the `eval` that Zod would otherwise try.
config({ jitless: true });
