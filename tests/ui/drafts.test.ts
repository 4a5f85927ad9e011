import { beforeEach, expect, test, vi } from "vitest";

/** Like a browser's, its keys are its own properties. */
class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

beforeEach(() => {
  vi.stubGlobal("localStorage", new Storage());
  vi.stubGlobal("addEventListener", () => undefined);
});

/** Loads the page in a tab. The result runs an action there, and gives what the tab then shows. */
async function loadIn(session = new Storage()) {
  vi.resetModules();
  vi.stubGlobal("sessionStorage", session);
  const drafts = await import("../../src/ui/check/draft");
  return (action, ...given) => {
    vi.stubGlobal("sessionStorage", session);
    if (action) drafts[action](...given);
    return drafts.useDrafts.getState();
  };
}

const only = (fields) => ({ polynomial: "", certificate: "", given: "", strict: false, ...fields });

test("two tabs keep their own drafts through a reload, and each lists the other's", async () => {
  const sessions = [new Storage(), new Storage()];
  const first = await loadIn(sessions[0]);
  first("editDraft", only({ polynomial: "shared" }));
  const second = await loadIn(sessions[1]);
  second("editDraft", { polynomial: "second" });
  first("editDraft", { polynomial: "first" });
  second("editDraft", { certificate: "more" });
  const shown = [(await loadIn(sessions[0]))(), (await loadIn(sessions[1]))()];
  expect(shown).toMatchObject([
    { draft: { polynomial: "first" }, earlier: [{ polynomial: "second", certificate: "more" }] },
    { draft: { polynomial: "second" }, earlier: [{ polynomial: "first" }] },
  ]);
});

test("no number of fixes pushes out a typed draft, even one with only a Given", async () => {
  const tab = await loadIn();
  tab("editDraft", only({ given: "a + b = 1" }));
  for (let n = 0; n < 30; n++) tab("replaceDraft", only({ polynomial: "x^2", certificate: `${n}` }), "Fix applied");
  expect(tab().earlier).toContainEqual(only({ given: "a + b = 1" }));
  expect(tab().earlier).toHaveLength(8);
});

test("0.1.0: the draft and the earlier ones open", async () => {
  const state = { draft: only({ polynomial: "a" }), earlier: [only({ polynomial: "b" }), only({ polynomial: "c" })] };
  localStorage.setItem("squarely.check", JSON.stringify({ state, version: 1 }));
  await loadIn();
  expect((await loadIn())()).toEqual(state);
});
