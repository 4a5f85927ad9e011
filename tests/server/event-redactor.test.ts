import fc from "fast-check";
import { expect, test } from "vitest";
import { ReplyDecoder } from "../../src/chat/reply-decoder";
import { EventRedactor } from "../../src/server/event-redactor";
import { callDelta, DROP, delta, finish } from "../chat/scripted-endpoint";
import { KEY, proxyTo } from "./proxy-under-test";

const event = (frame) => `data: ${JSON.stringify(frame)}\r\n\r\n`;

function replyIn(body) {
  const decoder = new ReplyDecoder(50);
  decoder.feed(body);
  return decoder.finish().reply;
}

test.each([
  ["text", (content) => delta({ content }), (reply) => reply.text],
  ["reasoning", (reasoning) => delta({ reasoning, reasoning_content: reasoning }), (reply) => reply.reasoning],
  ["arguments", (text) => callDelta({ index: 0, arguments: text }), (reply) => reply.calls[0].arguments],
])("a key is taken out of the %s, wherever the events divide it", (_, frameOf, read) => {
  const said = `Yes${KEY}${KEY}, ${KEY.slice(0, 4)} is`;
  fc.assert(
    fc.property(fc.infiniteStream(fc.integer({ min: 1, max: 30 })), (lengths) => {
      const redactor = new EventRedactor(KEY);
      let [rest, body] = [said, ""];
      while (rest !== "") {
        const length = lengths.next().value;
        body += redactor.push(`${event(frameOf(rest.slice(0, length)))}: alive\n\n${event(delta({ content: "" }))}`);
        rest = rest.slice(length);
      }
      body += redactor.push(event(finish()));
      expect(read(replyIn(body))).toBe(said.replaceAll(KEY, "[key removed]"));
    }),
  );
});

test("other events go on unchanged, and wait only while they may begin the key", () => {
  const redactor = new EventRedactor(KEY);
  const [doubtful, plain] = [KEY[0], "x"].map((content) => event(delta({ content })));
  expect([plain, doubtful, doubtful, plain].map((text) => redactor.push(text))).toEqual([
    plain,
    "",
    doubtful,
    doubtful + plain,
  ]);
});

test("the proxy passes on no key that is spelt out, and loses no text when the endpoint dies", async () => {
  const { chat } = await proxyTo([[...[...`${KEY} yes`].map((content) => delta({ content })), DROP]]);
  expect(replyIn((await chat()).text).text).toBe("[key removed] yes");
});
