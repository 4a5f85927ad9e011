import { homedir } from "node:os";

const REMOVED = "[removed]";

/** Fields whose value is a secret or says where a private server is. A count such as max_tokens is neither. */
const PRIVATE_FIELD =
  /(?:^|_)(?:api_?keys?|(?:secret|access|private|subscription)_?key|(?:access|auth|api|hf|hub|bearer|refresh|session)_?token|secret|passw(?:or)?d|authorization|cookies?|credentials?|headers|base_?url|api_?base|endpoint|server|host(?:name)?)$|^token$/;

/** Other keys and tokens, as eos_token and sort_key are, are secret only if their value is one long run of characters. */
function isPrivate(name: string, value: unknown): boolean {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|[-. ]/g, "_").toLowerCase();
  return PRIVATE_FIELD.test(words) || (/(?:^|_)(?:key|token)$/.test(words) && /^[\w.~+/=-]{16,}$/.test(String(value)));
}

/** Keys as their issuers shape them, and whatever follows a word for one. */
const KEY_SHAPES = [
  /\b(?:sk|pk|rk|xai|pplx|nvapi|gsk|hf|ghp|gho|glpat|github_pat)[-_][\w*.-]{16,}|\bAIza[\w-]{30,}|\bA[KS]IA[A-Z\d]{16}\b|\beyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]*/g,
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*-----|$)/g,
  /(?<=\bBearer |Authorization\W{1,6}Basic )[\w.~+/=-]{8,}/g,
  /(?<=(?:(?:api|[_?&-])key|[_?&-]token|secret|password)\\?["']? ?[:=] ?\\?["']?|--(?:api-?key|token|password) )[^\s"'&,\\<]{8,}/gi,
  /(?<=\b(?:key|token)\\?["']? ?[:=] ?\\?["']?)\w[\w.~+/=-]{15,}/gi,
  /(?<=:\/\/)[^\s/@:]{1,200}:[^\s/@]{1,200}(?=@)/g,
  // A server with a port of its own, a number or a local name is somebody's own machine.
  /(?<=\bhttps?:\/\/(?:\[removed\]@)?)(?:[\w.-]+:\d+|[\d.]{7,15}|[\w-]+(?:[\w.-]*\.(?:internal|local|lan))?)(?![\w.:-])/g,
];

/** A folder's name has spaces only between capitalised words, or the words after a path would be taken for it. */
const NAME = String.raw`(?:\p{Lu}\p{L}*(?: \p{Lu}\p{L}*)+|[\p{L}\d_.@+-]+)`;

/** The folders of an absolute path. A quotient such as a /b/c has no name of three letters, and x/abc/d no break before. */
const FOLDERS = [
  new RegExp(
    String.raw`(?<=^|[^\p{L}\d_)\]}./\\~…-]|\\[nt]|file://)(?:~|(?=(?:\\?/\w{1,2})*\\?/[A-Za-z]{3})\\?/${NAME})(?:\\?/${NAME})*\\?/(?=[\p{L}\d_.])`,
    "gu",
  ),
  // TeX has the same backslashes, as in "f:\quad\left(".
  /(?<![\w\\])(?:[C-Z]:(?:\\{1,2}|\/)|[c-e]:\\{1,2}(?=users))(?:(?:[A-Z\d][\w .-]{0,80}|(?!quad|qquad|left|mathbb|frac|text)[\w.-]+)(?:\\{1,2}|\/))+/g,
  // A share on the network is told from a row of TeX by its file's extension.
  /(?<![\w\\])\\{2,4}(?:[\w.$-]{2,}\\{1,2}){2,}(?=[\w-]+\.[a-z]{2})/g,
];

/** Takes keys, endpoints and local paths out of what is to be published, and counts them. */
export class Scrubber {
  removed = 0;
  /** The values of this process's own secrets, which may have any shape. */
  private readonly secrets: readonly string[];

  constructor(environment: Readonly<Record<string, string | undefined>>) {
    this.secrets = Object.entries(environment).flatMap(([name, value = ""]) =>
      /(?:KEY|TOKEN|SECRET|PASSWORD)(?![A-Z])/i.test(name) && value.length >= 8 ? [value] : [],
    );
  }

  text(given: string): string {
    const replacing = (replacement: string) => (): string => {
      this.removed++;
      return replacement;
    };
    let text = given;
    for (const secret of [...this.secrets, ...KEY_SHAPES]) text = text.replaceAll(secret, replacing(REMOVED));
    // A home folder's name is its owner's, and may hold spaces.
    if (/.[\\/]./.test(homedir())) text = text.replaceAll(homedir(), replacing("~"));
    text = text.replace(new RegExp(String.raw`(?<![\w.])/(?:home|Users)/${NAME}`, "gu"), replacing("~"));
    for (const folders of FOLDERS) text = text.replace(folders, replacing("…/"));
    return text;
  }

  json(line: string): string {
    const scrubbed: unknown = JSON.parse(line, (_name, value: unknown) => {
      if (typeof value === "string") return this.text(value);
      if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
      const kept = Object.entries(value).filter(([name, each]) => !isPrivate(name, each));
      this.removed += Object.keys(value).length - kept.length;
      return Object.fromEntries(kept.map(([name, each]) => [this.text(name), each]));
    });
    return JSON.stringify(scrubbed);
  }
}
