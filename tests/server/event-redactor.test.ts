import fc from "fast-check";
import { expect, test } from "vitest";
import { ReplyDecoder } from "../../src/chat/reply-decoder";
import { EventRedactor } from "../../src/server/event-redactor";
import { callDelta, DROP, delta, finish } from "../chat/scripted-endpoint";
import { KEY, proxyTo } from "./proxy-under-test";

function replyIn(body) {
  const decoder = new ReplyDecoder(500);
  decoder.feed(body);
  return decoder.finish().reply;
}

const BETWEEN = [
  { choices: [] },
  { usage: { prompt_tokens: 1 } },
  delta({ content: "" }),
  delta({ tool_calls: [{ index: 1, function: { arguments: " " } }] }),
  finish(),
];

test.each([
  ["text", (content) => delta({ content })],
  ["reasoning", (reasoning) => delta({ reasoning, reasoning_content: reasoning })],
  ["details", (text) => delta({ reasoning_details: [{ type: "reasoning.text", index: 0, text }] })],
  ["arguments", (text) => callDelta({ index: 0, arguments: text })],
  ["text of the Responses API", (text) => ({ type: "response.output_text.delta", output_index: 0, delta: text })],
])("a key is taken out of the %s, wherever the events divide it and whatever comes between", (_, frameOf) => {
  const said = `Yes${KEY}${KEY}, ${KEY.slice(0, 4)} is ${KEY.slice(0, -1)}`;
  const [opening, closing] = JSON.stringify(frameOf("§")).split("§");
  const steps = fc.tuple(fc.integer({ min: 1, max: 12 }), fc.constantFrom(...BETWEEN));
  fc.assert(
    fc.property(fc.infiniteStream(steps), (stream) => {
      const redactor = new EventRedactor(KEY);
      const passed = [];
      for (let rest = said; rest !== ""; ) {
        const [length, between] = stream.next().value;
        passed.push(
          ...[frameOf(rest.slice(0, length)), between].flatMap((each) => redactor.push(JSON.stringify(each))),
        );
        rest = rest.slice(length);
      }
      const own = [...passed, ...redactor.end()].filter((data) => data.startsWith(opening) && data.includes(closing));
      const text = own.map((data) => data.slice(opening.length, data.indexOf(closing, opening.length))).join("");
      expect(text.replace(/(s|sk|sk-)?\[key removed\]/g, "#")).toMatch(/^Yess?##, sk-t is #$|^Ye##, sk-t is #$/);
    }),
  );
});

test("events go on unchanged, and wait only while they may begin the key", () => {
  const redactor = new EventRedactor(KEY);
  const [doubtful, plain] = [KEY[0], "x"].map((reasoning) => JSON.stringify(delta({ reasoning })));
  const other = JSON.stringify(delta({ content: "y" }));
  expect([plain, doubtful, doubtful, plain, doubtful, other].map((data) => redactor.push(data))).toEqual([
    [plain],
    [],
    [doubtful],
    [doubtful, plain],
    [],
    [doubtful, other],
  ]);
});

test("the proxy passes on no key that is spelt out or escaped, and loses no text when the endpoint dies", async () => {
  const escaped = [...KEY].map((letter) => `\\u00${letter.charCodeAt(0).toString(16)}`).join("");
  const { chat } = await proxyTo([
    [
      JSON.stringify(delta({ content: "§ " })).replace("§", escaped),
      ...[...`${KEY} yes`].flatMap((content) => [delta({ content }), { choices: [] }]),
      DROP,
    ],
  ]);
  expect(replyIn((await chat()).text).text).toBe("[key removed] [key removed] yes");
});
