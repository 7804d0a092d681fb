import { createParser } from "eventsource-parser";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { ApiError, send } from "./client";

export interface ServerEvent {
  id: string | undefined;
  name: string;
  /** Parse it with the schema for `name`. */
  data: unknown;
}

const RETRY_MILLISECONDS = 1000;

/** Reads server-sent events until the server ends them. With a body, it is a POST. */
export async function readEvents(
  path: string,
  onEvent: (event: ServerEvent) => void,
  options: { body?: unknown; after?: string; signal?: AbortSignal; onOpen?: () => void } = {},
): Promise<void> {
  const { body, after, signal, onOpen } = options;
  const headers = { Accept: "text/event-stream", ...(after && { "Last-Event-ID": after }) };
  const response = await send(body ? "POST" : "GET", path, { body, headers, signal });
  onOpen?.();
  const parser = createParser({
    onEvent: ({ id, event, data }) => onEvent({ id, name: event ?? "message", data: JSON.parse(data) }),
  });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  while (reader) {
    const chunk = await reader.read().catch(ApiError.unreachable);
    if (chunk.done) return;
    parser.feed(chunk.value);
  }
}

/**
 * Follows a stored stream, and never repeats an event. While `live`, it reconnects after the stream ends or
 * breaks; otherwise it reads what is stored, once. Gives whether the server is out of reach.
 */
export function useEventStream(path: string, onEvent: (event: ServerEvent) => void, live = true): boolean {
  const [lost, setLost] = useState(false);
  const lastIds = useRef(new Map<string, string | undefined>());
  const deliver = useEffectEvent(onEvent);
  useEffect(() => {
    const stop = new AbortController();
    let timer: number | undefined;
    const connect = async () => {
      let again = live;
      try {
        await readEvents(
          path,
          (event) => {
            if (event.id) lastIds.current.set(path, event.id);
            deliver(event);
          },
          { after: lastIds.current.get(path), signal: stop.signal, onOpen: () => setLost(false) },
        );
      } catch (error) {
        if (!(error instanceof ApiError)) reportError(error);
        else if (error.isTemporary) setLost(!stop.signal.aborted);
        else again = false;
      }
      if (again && !stop.signal.aborted) timer = window.setTimeout(() => void connect(), RETRY_MILLISECONDS);
    };
    void connect();
    return () => {
      stop.abort();
      window.clearTimeout(timer);
    };
  }, [path, live]);
  return live && lost;
}
