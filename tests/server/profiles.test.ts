import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { loadProfiles, ProfileError } from "../../src/server/profiles";

// Loading makes no connection, so these hosts are never looked up.
const KEY = "sk-secret-0123456789";
const [HOME, AWAY] = ["https://home.test/v1", "https://away.test/v1"];

const folder = mkdtempSync(join(tmpdir(), "squarely-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(content) {
  const path = join(folder, "profiles.json");
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify({ profiles: content }));
  return { profiles: path };
}

test("OPENAI_API_KEY goes to OPENAI_BASE_URL, and to --base-url only when that names no other server", async () => {
  const both = { OPENAI_BASE_URL: HOME, OPENAI_API_KEY: `${KEY}\r` };
  expect(await loadProfiles({}, both)).toMatchObject([{ baseUrl: HOME, key: KEY }]);
  expect(await loadProfiles({ baseUrl: "https://home.test/v2/" }, both)).toMatchObject([{ key: KEY }]);
  expect(await loadProfiles({ baseUrl: AWAY }, both)).toMatchObject([{ baseUrl: AWAY, key: undefined }]);
  expect(await loadProfiles({}, { OPENAI_API_KEY: KEY })).toEqual([]);
});

test.each([
  ["https://api.openai.com/v1", KEY],
  ["https://eu.api.openai.com/v1", KEY],
  ["http://127.0.0.1:8000/v1", KEY],
  ["http://[::1]:8000/v1", KEY],
  [AWAY, undefined],
  ["https://api.openai.com.away.test/v1", undefined],
  ["https://away.test/api.openai.com/v1", undefined],
  ["https://localhost.away.test/v1", undefined],
  ["http://api.openai.com/v1", undefined],
])("without OPENAI_BASE_URL, %s gets OPENAI_API_KEY: %s", async (baseUrl, key) => {
  expect((await loadProfiles({ baseUrl, allowHttpKey: true }, { OPENAI_API_KEY: KEY }))[0].key).toBe(key);
});

test("--key-env names any endpoint's key, which needs HTTPS, loopback or an explicit choice", async () => {
  const environment = { LAB_KEY: KEY, OPENAI_API_KEY: "another" };
  const load = (options) => loadProfiles({ keyEnv: "LAB_KEY", ...options }, environment);
  const baseUrl = "http://lab.test/v1";
  expect(await load({ baseUrl: AWAY })).toMatchObject([{ key: KEY }]);
  await expect(load({ baseUrl })).rejects.toThrow("--allow-http-key");
  expect(await load({ baseUrl, allowHttpKey: true })).toMatchObject([{ key: KEY }]);
  await expect(load({ model: "m" })).rejects.toThrow("add --base-url");
  await expect(load({ baseUrl: AWAY, keyEnv: KEY })).rejects.toThrow(/^(?!.*secret).*not the key itself/);
});

test.each([
  ["{'a': 1}", "JSON object"],
  ["[]", "JSON object"],
  ['{"max_tokens": 9}', "token limit"],
  [`{"user": "${KEY}"}`, "hold a key"],
  ['{"gateway": {"aws_secret_access_key": "another"}}', "hold a key"],
])("--extra-body %s is refused", async (extraBody, cause) => {
  await expect(loadProfiles({ extraBody }, { OPENAI_BASE_URL: HOME, OPENAI_API_KEY: KEY })).rejects.toThrow(cause);
});

test("a profile gets only the key that it names", async () => {
  const profiles = { lab: { baseUrl: HOME, apiKeyEnv: "LAB_KEY", model: "m", tools: "text" }, open: { baseUrl: AWAY } };
  const saved = `\ufeff${JSON.stringify({ version: 1, profiles }, null, 2).replaceAll("\n", "\r\n")}`;
  expect(await loadProfiles(file(saved), { LAB_KEY: KEY, OPENAI_API_KEY: "another" })).toEqual([
    { name: "lab", baseUrl: HOME, key: KEY, suggests: { model: "m", tools: "text" } },
    { name: "open", baseUrl: AWAY, suggests: {} },
  ]);
});

test.each([
  [{ lab: { baseUrl: HOME, apiKey: KEY } }, "apiKeyEnv"],
  [{ lab: { baseUrl: HOME, apiKeyEnv: KEY } }, "not the key itself"],
  [{ lab: { baseUrl: HOME, apiKeyEnv: "UNSET" } }, "not set"],
  [{ lab: { baseUrl: HOME, apiKeyEnv: "TWO_LINES" } }, "line break"],
  [{ lab: { baseUrl: `https://me:${KEY}@home.test/v1` } }, "password"],
  [{ lab: { baseUrl: `${HOME}?key=${KEY}` } }, "end at its path"],
  [{ lab: { baseUrl: HOME, modle: "m" } }, "modle"],
  [{ "a/b": { baseUrl: HOME } }, "letters"],
  [`{\n"apiKey": ${KEY}}`, "expected JSON"],
])("a bad file is refused with its cause, and never its key: %j", async (content, cause) => {
  const error = await loadProfiles(file(content), { TWO_LINES: `${KEY}\nmore` }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ProfileError);
  expect(error.message).toContain(cause);
  expect(error.message).not.toContain("secret");
});

test("a chosen profile needs no key of the others", async () => {
  const profiles = file({ local: { baseUrl: HOME }, router: { baseUrl: AWAY, apiKeyEnv: "UNSET" } });
  expect(await loadProfiles({ ...profiles, profile: "local" }, {})).toMatchObject([{ name: "local" }]);
  await expect(loadProfiles({ ...profiles, profile: "router" }, {})).rejects.toThrow(ProfileError);
});
