import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { TOOL_NAMES } from "../../src/harness/tool-schemas";
import { SQUARELY } from "../support/cli";

async function connected(...options) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [SQUARELY, "mcp", ...options] }));
  onTestFinished(() => client.close());
  const names = (await client.listTools()).tools.map(({ name }) => name);
  async function call(name, fields) {
    const { content, isError } = await client.callTool({ name, arguments: fields });
    return { ...JSON.parse(content[0].text), isError };
  }
  return { names, call };
}

test("the official client gets the four tools and the verifier, and no solver", async () => {
  const { names, call } = await connected();
  expect(names).toEqual([...TOOL_NAMES, "verify_certificate"]);
  expect(await call("expand_polynomial", { expression: "(x + 7)**2" })).toMatchObject({ expanded: "x**2 + 14*x + 49" });
  expect(await call("collect_terms", { text: "x" })).toMatchObject({
    isError: true,
    message: expect.stringContaining("expression"),
  });
  const claim = { polynomial: "a^2 + b^2 >= 2ab", given: null };
  expect(await call("verify_certificate", { ...claim, certificate: "(a - b)^2" })).toEqual({
    verdict: "accepted",
    isError: false,
  });
  expect(await call("verify_certificate", { ...claim, certificate: "(a + b)^2" })).toMatchObject({
    verdict: "identity",
  });
  // A misspelt field must not be dropped: it may hold the assumptions.
  expect(await call("verify_certificate", { ...claim, certificate: "", assume: "a > 0" })).toMatchObject({
    isError: true,
  });
  await expect(call("prove_inequality", claim)).rejects.toThrow("no tool");
});

test("with --prover, what the solver proves the verifier accepts", async () => {
  const { call } = await connected("--prover");
  const claim = { polynomial: "a^3 + b^3 >= a^2 b + a b^2", given: "a, b >= 0" };
  const { text } = await call("prove_inequality", claim);
  expect(await call("verify_certificate", { ...claim, certificate: text })).toMatchObject({ verdict: "accepted" });
  expect(await call("prove_inequality", { polynomial: claim.polynomial })).toMatchObject({ status: "negative" });
  expect(await call("prove_inequality", { polynomial: "sin(x)" })).toMatchObject({ isError: true });
});
