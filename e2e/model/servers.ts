// Real llama.cpp and Ollama, on loopback. Ollama converts the model's weights, and both serve that one file.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";

const run = promisify(execFile);

const SOURCE = "HuggingFaceTB/SmolLM2-360M-Instruct";
export const MODEL = "smollm2";

const CACHE = resolve("node_modules/.cache/squarely-model");
const MANIFEST = join(CACHE, "ollama/manifests/registry.ollama.ai/library", MODEL, "latest");

// The model's own template drops tools, and so small a model calls none unless it is told the very words.
const CALL = '<tool_call>\n{"name": "expand_polynomial", "arguments": {"expression": "(x + 1)**2"}}\n</tool_call>';
const DRILL = `<|im_start|>user\nGo.<|im_end|>\n<|im_start|>assistant\n${CALL}<|im_end|>\n`.repeat(3);
const CUE = `${DRILL}<|im_start|>user\nGo.<|im_end|>\n`;
const OLLAMA_TEMPLATE = `{{- if .Tools }}<|im_start|>system
Tools:{{ range .Tools }} {{ .Function.Name }}{{ end }}<|im_end|>
{{ end }}{{- range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}{{ if .ToolCalls }}<tool_call>
{{ range .ToolCalls }}{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}
{{ end }}</tool_call>{{ end }}<|im_end|>
{{ end }}{{ if eq (len .Messages) 1 }}${CUE}{{ end }}<|im_start|>assistant
`;
const JINJA_TEMPLATE = `{%- if tools %}<|im_start|>system
Tools:{% for tool in tools %} {{ tool.function.name }}{% endfor %}<|im_end|>
{% endif %}{%- for message in messages %}<|im_start|>{{ message.role }}
{{ message.content or "" }}{% for call in message.tool_calls or [] %}<tool_call>
{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}
</tool_call>{% endfor %}<|im_end|>
{% if loop.first and "Polynomial" in (message.content or "") and loop.last %}${CUE}{% endif %}{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant
{% endif %}`;

/** Each answers one request at a time, as Ollama does by default. */
export const SERVERS = {
  async Ollama({ context = 4096 } = {}) {
    await convertModel();
    return startOllama(context);
  },
  async "llama.cpp"({ context = 4096 } = {}) {
    await convertModel();
    const { digest } = JSON.parse(readFileSync(MANIFEST, "utf8")).layers.find(({ mediaType }) =>
      mediaType.endsWith(".model"),
    );
    const port = await freePort();
    const options = {
      model: join(CACHE, "ollama/blobs", digest.replace(":", "-")),
      alias: MODEL,
      "chat-template": JINJA_TEMPLATE,
      "ctx-size": context,
      parallel: 1,
      threads: 1,
      host: "127.0.0.1",
      port,
    };
    const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
    return start("llama-server", ["--jinja", ...flags], {}, `http://127.0.0.1:${port}`, "/health");
  },
};

async function startOllama(context) {
  const host = `127.0.0.1:${await freePort()}`;
  const env = {
    HOME: CACHE,
    OLLAMA_HOST: host,
    OLLAMA_MODELS: join(CACHE, "ollama"),
    OLLAMA_CONTEXT_LENGTH: String(context),
    OLLAMA_NO_CLOUD: "1",
  };
  return { ...(await start("ollama", ["serve"], env, `http://${host}`, "/api/version")), env };
}

async function convertModel() {
  if (existsSync(MANIFEST)) return;
  const [weights, modelfile] = [join(CACHE, "weights"), join(CACHE, "Modelfile")];
  mkdirSync(CACHE, { recursive: true });
  const files = [
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "model.safetensors",
  ];
  await run("hf", ["download", SOURCE, ...files, "--local-dir", weights]);
  writeFileSync(modelfile, `FROM ${weights}\nPARAMETER num_thread 1\nTEMPLATE """${OLLAMA_TEMPLATE}"""\n`);
  const { env, stop } = await startOllama(4096);
  const creating = ["create", MODEL, "--quantize", "q8_0", "--file", modelfile];
  await run("ollama", creating, { env: { ...process.env, ...env }, maxBuffer: 2 ** 28 }).finally(stop);
}

async function start(program, options, env, origin, healthPath) {
  // In a group of its own, so that its worker processes end with it.
  const child = spawn(program, options, {
    env: { ...process.env, ...env },
    stdio: ["ignore", "ignore", "pipe"],
    detached: true,
  });
  await once(child, "spawn").catch(() => {
    throw new Error(`${program} is not on PATH. CONTRIBUTING.md says how to install it.`);
  });
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  // A server that is asked to stop first finishes its reply, which can take minutes.
  const stop = () => {
    process.off("exit", stop);
    if (isRunning()) process.kill(-child.pid, "SIGKILL");
  };
  process.on("exit", stop);
  let messages = "";
  child.stderr.on("data", (chunk) => {
    messages = (messages + chunk).slice(-4000);
  });
  while (!(await fetch(origin + healthPath).catch(() => undefined))?.ok) {
    if (!isRunning()) throw new Error(`${program} exited:\n${messages}`);
    await setTimeout(200);
  }
  return { baseUrl: `${origin}/v1`, stop };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
