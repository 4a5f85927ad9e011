import type { EmittedCall } from "./messages";
import { fieldsOf, isFields, isShallow, parseJson, stringOf } from "./wire";

/** A fragment of a call, or the call that fragments add up to. The empty string means absent. */
interface Piece {
  id: string;
  index: number | undefined;
  name: string;
  arguments: string;
  /** What the server wants back with the call. */
  extra?: unknown;
}

interface Arrival {
  /** An entry of a reply that was not streamed is a call of its own, whatever its id. */
  readonly isWhole: boolean;
  readonly extra: unknown;
  /** Returns as much of a text as the reply has room for. */
  readonly fit: (text: string) => string;
}

const TOO_DEEP = "(arguments that nest too deeply to keep)";
const LONGEST_ID = 256;

/** Joins the fragments of streamed tool calls. Neither id nor index can be trusted alone, so it routes by both. */
export class CallAssembler {
  private readonly pieces: Piece[] = [];

  get count(): number {
    return this.pieces.length;
  }

  push(delta: unknown, { isWhole, extra, fit }: Arrival): void {
    const fragment = readPiece(delta);
    let call = isWhole ? undefined : this.nearest(fragment);
    const isEmpty = !isWhole && fragment.id === "" && fragment.name === "" && fragment.arguments === "";
    if (!isEmpty && (call === undefined || !repeatsArguments(call, fragment))) {
      if (call === undefined || opensCall(call, fragment)) {
        call = { id: "", index: fragment.index, name: "", arguments: "" };
        this.pieces.push(call);
      }
      call.id ||= fragment.id;
      if (fragment.name !== call.name) call.name += fit(fragment.name);
      call.arguments += fit(fragment.arguments);
    }
    if (call !== undefined) call.extra ??= extra;
  }

  /** One for each call. */
  extras(): unknown[] {
    return this.pieces.map(({ extra }) => extra ?? null);
  }

  calls(): EmittedCall[] {
    return this.pieces.map(({ id, name, arguments: text }) => ({ ...(id !== "" && { id }), name, arguments: text }));
  }

  private nearest({ id, index }: Piece): Piece | undefined {
    const withId = id === "" ? [] : this.pieces.filter((call) => call.id === id);
    const candidates = withId.length > 0 ? withId : this.pieces;
    return candidates.findLast((call) => index !== undefined && call.index === index) ?? candidates.at(-1);
  }
}

function readPiece(delta: unknown): Piece {
  const { id, index, function: inner } = fieldsOf(delta);
  const { name, arguments: given } = fieldsOf(inner);
  return {
    id: stringOf(id).slice(0, LONGEST_ID),
    index: typeof index === "number" ? index : undefined,
    name: stringOf(name),
    arguments: argumentsText(given),
  };
}

function argumentsText(given: unknown): string {
  if (typeof given === "string" || given === undefined || given === null) return given ?? "";
  return isShallow(given) ? JSON.stringify(given) : TOO_DEEP;
}

function opensCall(call: Piece, fragment: Piece): boolean {
  const hasNewId = fragment.id !== "" && fragment.id !== call.id;
  const hasNewIndex = fragment.index !== undefined && fragment.index !== call.index;
  const startsNextObject = (): boolean => fragment.arguments.trimStart().startsWith("{") && isWhole(call);
  // Some servers move later fragments to a new index, or give each its own id.
  if (fragment.name === "") return (hasNewId && hasNewIndex) || ((hasNewId || hasNewIndex) && startsNextObject());
  // The arguments came ahead of the name.
  if (call.name === "") return hasNewId && call.id !== "";
  if (hasNewId || hasNewIndex || startsNextObject()) return true;
  const isUnaddressed = fragment.id === "" && fragment.index === undefined;
  return call.arguments !== "" && (fragment.name !== call.name || (isUnaddressed && isWhole(call)));
}

/** A gateway may close a call by sending all its arguments again, as they were or encoded once more. */
function repeatsArguments(call: Piece, fragment: Piece): boolean {
  if (fragment.id !== call.id || fragment.index !== call.index || !/\}"?\s*$/.test(fragment.arguments)) return false;
  if (fragment.name !== "" && (fragment.id === "" || fragment.name !== call.name)) return false;
  const once = parseJson(fragment.arguments);
  const again = typeof once === "string" ? parseJson(once) : once;
  return isFields(again) && argumentsText(again) === argumentsText(parseJson(call.arguments));
}

function isWhole(call: Piece): boolean {
  return isFields(parseJson(call.arguments));
}
