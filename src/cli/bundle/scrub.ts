import { homedir } from "node:os";

const REMOVED = "[removed]";

/** Fields whose value is a secret or says where a private server is. A count such as max_tokens is neither. */
const PRIVATE_FIELD =
  /(?:^|[_.-])(?:api_?key|apikey|(?:secret|access|private|subscription)[_-]?key|(?:access|auth|api|hf|hub|bearer|refresh|session)_?token|secret|password|authorization|cookies?|credentials?|headers|base_?url|api_?base|endpoint|server|host(?:name)?)$|^token$/i;

/** Keys as their issuers shape them, and whatever follows a word for one. */
const KEY_SHAPES = [
  /\b(?:sk|pk|rk|xai|pplx|nvapi|gsk|hf|ghp|gho|glpat|github_pat)[-_][\w*.-]{16,}|\bAIza[\w-]{30,}|\bA[KS]IA[A-Z\d]{16}\b|\beyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]*/g,
  /(?<=\bBearer )[\w.~+/=-]{8,}/g,
  /(?<=(?:api[_-]?key|[_?&]token|[?&]key|secret|password)\\?["']? ?[:=] ?\\?["']?)[^\s"'&,\\]{8,}/gi,
  /(?<=:\/\/)[^\s/@:]{1,200}:[^\s/@]{1,200}(?=@)/g,
];

/** The folders of an absolute path. A quotient such as a /b/c has no first name that long, and x/abc/d no space before. */
const FOLDERS = [
  /(?<=^|[\s"'`=(,[]|file:\/\/|[A-Za-z]{2}:)(?:~|\/[A-Za-z]{3}[\w.-]*)(?:\/[\p{L}\d_.@+-]+)*\/(?=[\p{L}\d_.])/gu,
  // TeX has the same backslashes, as in "f:\quad\left(".
  /(?<![\w\\])[C-Z]:(?:\\{1,2}|\/)(?:(?:[A-Z\d][\w .-]{0,80}|(?!quad|qquad|left|mathbb|frac|text)[\w.-]+)(?:\\{1,2}|\/))+/g,
];

/** Takes keys, endpoints and local paths out of what is to be published, and counts them. */
export class Scrubber {
  removed = 0;
  /** The values of this process's own secrets, which may have any shape. */
  private readonly secrets: readonly string[];

  constructor(environment: Readonly<Record<string, string | undefined>>) {
    this.secrets = Object.entries(environment).flatMap(([name, value = ""]) =>
      /KEY|TOKEN|SECRET|PASSWORD/i.test(name) && value.length >= 8 ? [value] : [],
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
    text = text.replace(/(?<![\w.])\/(?:home|Users)\/[^\s/"']+/g, replacing("~"));
    for (const folders of FOLDERS) text = text.replace(folders, replacing("…/"));
    return text;
  }

  json(line: string): string {
    const scrubbed: unknown = JSON.parse(line, (_name, value: unknown) => {
      if (typeof value === "string") return this.text(value);
      if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
      const kept = Object.entries(value).filter(([name]) => !PRIVATE_FIELD.test(name));
      this.removed += Object.keys(value).length - kept.length;
      return Object.fromEntries(kept.map(([name, each]) => [this.text(name), each]));
    });
    return JSON.stringify(scrubbed);
  }
}
