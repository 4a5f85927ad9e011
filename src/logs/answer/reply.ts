import { anyOf } from "../any-of";
import { formulasIn, looksNonlinear } from "../formulas";
import type { AnswerPlace } from "../places";
import { sidesBeside } from "./chain";
import { type Conventions, conventionsOf } from "./conventions";
import { type Marked, markedIn } from "./marks";
import { withoutSeams } from "./seams";

const GIVING_UP = anyOf(
  [
    /\b(?:could ?n[o']t|can ?not|can't|unable to|not able to|failed to|did ?n[o']t) (?:\w+ ){0,2}?(?:find|finish|solve|complete|write|written|express|decompos|determine|produce|provide)/,
    /\bgiv(?:e|ing) up\b|\bi (?:can't|cannot|don't know)\W*$|\bno (?:such |valid )?(?:decomposition|certificate|solution)\b/,
  ],
  "i",
);

const NOT_SOS = /\b(?:is not|isn't|^\W*not) (?:an? )?(?:sum of squares|sos)\b/i;

const RETRACTION = anyOf(
  [
    /\b(?:this|that|it|which)(?: answer| one)?(?: is|'s| was) (?:wrong|incorrect|false|not (?:right|correct))\b/,
    /\b(?:this|that|it|which) (?:does ?n[o']t (?:match|work|equal|expand)|fails\b)/,
    /\b(?:scratch|ignore|disregard) (?:that|this|the above)/,
    /(?<!\b(?:if|unless|whether|case) )\bI(?: have|'ve)? made an? (?:mistake|error)\b(?![^.]*\b(?:earlier|before|previous))/,
    /\bI (?:do ?n[o']t have an|have no) answer\b|\bI (?:retract|withdraw)\b/,
  ],
  "i",
);

export function givesUp(text: string): boolean {
  return GIVING_UP.test(text.replaceAll("’", "'")) || saysNotSos(text);
}

export function saysNotSos(text: string): boolean {
  return NOT_SOS.test(text);
}

/** Whether what follows an answer takes it back. */
export function withdraws(after: string): boolean {
  return (
    RETRACTION.test(after) ||
    NOT_SOS.test(after) ||
    /\bgiv(?:e|ing) up\b/i.test(after) ||
    (givesUp(after) && !/simpler|shorter|fewer|another|other\b/.test(after))
  );
}

/** Whether a reply ends with neither a sentence's end nor an answer. */
export function stopsShort(reply: string): boolean {
  const tail = reply.slice(-2000);
  return /[\p{L}\d,+*(=^-]$/u.test(tail) && !markedIn(tail, conventionsOf("")).some(({ end }) => end === tail.length);
}

/** What a program printed, which some harnesses write into the reply itself. */
const TOOL_OUTPUT = anyOf(
  [
    /```(?:output|stdout|console|result)\b[\s\S]*?(?:```|$(?![\s\S]))/,
    /<(output|observation|information|interpreter|tool_response|tool_output|tool_result|execution_results?)>[\s\S]*?(?:<\/\1>|$(?![\s\S]))/,
    /(?<=(?:<\/(?:python|code|search)>|```)\s{0,4})<result>[\s\S]*?(?:<\/result>|$(?![\s\S]))/,
    /^(?:Observation|Tool (?:output|result)|Execution logs):.*(?:\n(?!Thought|Action|Final|\n).*)*/,
  ],
  "gm",
);

/** Code says what to try. Only its `final_answer` call says what is meant. */
const CODE = /```(?:python|py)\b[\s\S]*?(?:```|$)|<(code|python)>[\s\S]*?(?:<\/\1>|$)/g;

/** A completion that is not stopped goes on to make up the next question of its prompt. */
const NEXT_QUESTION = /\n\s*(?:Question|Problem|Q):/;

/** What introduces an example, a reference or a tool's words, up to the mark. */
const NOT_OWN = anyOf(
  [
    /\b(?:e\.g\.,?|for (?:example|instance)|such as|example(?: \d+)?:)[^.!?]{0,120}$/,
    /\b(?:(?:common|typical) (?:mistake|error)|(?:one|you) (?:might|may|could) (?:think|guess|expect))\b[^.!?]{0,40}$/,
    // One of two guesses.
    /\beither\W{1,4}(?:boxed[^\n]{0,120}\bor\W{1,4})?$/,
    /\b(?:would look like|format is|formatted like|is not|isn't|(?<!why )not)\W{0,12}$/,
    /\b(?:reference|expected|ground[- ]truth|gold|previous|earlier|wrong|incorrect|rejected)(?: \w+){0,3}\W{0,12}$/,
    /\b(?:tool|interpreter|calculator|user|you|hint|prompt)(?: \w+)? (?:return|print|output|says|said|gave|gives|suggest|propose)\w*\W{0,12}$/,
  ],
  "i",
);

/** A left side that is made from f, and so is not f. */
export const OTHER_THAN_F =
  /(?:(?:[-+*/\d√]|(?:sqrt|frac|log|ln|exp|partial|nabla)[ ({]*) ?f\b|\bf(?:\([\w, ]*\))? ?[-+*/^'′]|\|f\|)[^=\n]*=\s*$/;

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

/**
 * The answers that a reply gives as its own, in order, each with what its innermost marks hold. Take reasoning out
 * first. With `picked`, only that place is searched.
 */
export function ownAnswersIn(reply: string, conventions: Conventions, picked?: AnswerPlace): Marked[] {
  const { prompt, places } = conventions;
  const invented = NEXT_QUESTION.test(`\n${prompt}`) ? reply.search(NEXT_QUESTION) : -1;
  const text = (invented > 0 ? reply.slice(0, invented) : reply).replace(TOOL_OUTPUT, blank);
  const isOwn = ({ start, end }: Marked): boolean =>
    !NOT_OWN.test(text.slice(Math.max(0, start - 140), start)) && !/^(?:\$|\\\))?\?/.test(text.slice(end, end + 4));
  if (picked === "last-formula") return lastFormula(text).filter(isOwn);

  const code = [...text.matchAll(CODE)].map(({ 0: block, index }) => [index, index + block.length]);
  const marked = markedIn(text, conventions).filter(
    (each) =>
      (each.place === "call"
        ? !/#[^\n]*$/.test(text.slice(Math.max(0, each.start - 200), each.start))
        : !code.some(([from, to]) => from < each.start && each.start < to)) &&
      // The prompt's own example or placeholder, echoed.
      !prompt.includes(text.slice(each.start, each.end).trim()),
  );
  const holds = (outer: Marked, inner: Marked): boolean =>
    outer !== inner && outer.start <= inner.start && inner.end <= outer.end;
  const disowned = marked.filter((each) => !isOwn(each));
  const own = marked
    .filter((each) => !disowned.some((other) => other === each || holds(other, each) || holds(each, other)))
    .map((outer) => {
      // <<<…>>> around a terminal object is judged as it stands, and a box within a boxed sum is only a term of it.
      const inner =
        outer.payload.includes("SOSPolynomial") && outer.place === "marks"
          ? undefined
          : marked.findLast((each) => holds(outer, each) && each.place !== outer.place);
      return inner ? { ...outer, payload: inner.payload, isOpen: inner.isOpen, beside: inner.beside } : outer;
    });
  if (picked !== undefined && picked !== "last-line") return own.filter(({ place }) => place === picked);
  const mayBeBare =
    picked !== undefined || (own.length === 0 && places.size === 0 && !givesUp(text) && !RETRACTION.test(text));
  return mayBeBare ? lastLine(text.replace(CODE, blank)).filter(isOwn) : own;
}

/** A formula with which the reply ends, on lines of its own or after the words that present it. */
function lastLine(text: string): Marked[] {
  return lastFormula(text)
    .filter(({ start, end }) => {
      const lead = text.slice(Math.max(0, start - 200), start);
      const isPresented =
        /(?:^|\n|[:=]|\b(?:is|as|get|have|gives|thus|so|hence|therefore),?)(?:[\s$`*]|\\[[(])*$/i.test(lead);
      const isTentative =
        /\b(?:try|tried|perhaps|maybe|guess|candidate|check|not|output|print|printed|returns?)\b[^.]*$/i.test(lead) ||
        OTHER_THAN_F.test(lead);
      // A row of a display may be only the last term of a sum.
      const isTerm = /^[+]/.test(text.slice(start)) || /[&\\]\s*$/.test(lead.replace(/\\[[(]\s*$/, ""));
      return (
        isPresented && !isTentative && !isTerm && /^(?:[\s.$`*]|\\[\])]|(?:≥|\\geq?|>=) ?0)*$/.test(text.slice(end))
      );
    })
    .map((each) => ({ ...each, place: "last-line" }));
}

function lastFormula(reply: string): Marked[] {
  const text = withoutSeams(reply);
  const last = formulasIn(text).findLast((each) => looksNonlinear(each.text));
  if (last === undefined) return [];
  const { text: payload, start, end } = last;
  return [
    { place: "last-formula", payload, start, end, isOpen: end === text.length, beside: sidesBeside(text, start, end) },
  ];
}
