import "./no-eval";

export * from "./generated/zod.gen";
