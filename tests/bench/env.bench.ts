import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { generateItem } from "../../src/tasks/registry";
import { SQUARELY } from "../support/cli";
import { figure } from "./figures";

const AT_ONCE = 256;
const REPORT_USAGE = `data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))`;

const items = Array.from({ length: 2000 }, (_, index) => generateItem("sos", 1, index));

/** Plays `count` episodes, each with the messages that `script` gives for its problem. */
async function played(count, script) {
  const child = spawn(process.execPath, ["--import", REPORT_USAGE, SQUARELY, "env"]);
  const usage = text(child.stderr);
  const waiting = new Map();
  createInterface({ input: child.stdout }).on("line", (line) => {
    const answer = JSON.parse(line);
    if (answer.error) throw new Error(answer.error);
    waiting.get(answer.id)(answer);
  });
  const ask = (request) =>
    new Promise((resolve) => {
      waiting.set(request.id, resolve);
      child.stdin.write(`${JSON.stringify(request)}\n`);
    });
  let [begun, steps] = [0, 0];
  const start = performance.now();
  const lane = async (_, id) => {
    while (begun < count) {
      const problem = items[begun++ % items.length];
      const { episode } = await ask({ id, op: "reset", problem });
      for (const message of script(problem)) {
        await ask({ id, op: "step", episode, message });
        steps++;
      }
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
  const seconds = (performance.now() - start) / 1000;
  child.stdin.end();
  await once(child, "exit");
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(await usage);
  return { steps, seconds, megabytes: maxRSS / 1024, microseconds: (userCPUTime + systemCPUTime) / steps };
}

const calling = (name, expression) => ({
  role: "assistant",
  tool_calls: [{ id: "c", type: "function", function: { name, arguments: JSON.stringify({ expression }) } }],
});

/** Three real calls and a graded answer. The reset is timed too, but counts as no step. */
function wholeEpisode({ problem: { polynomial }, reference }) {
  return [
    calling("reorder_polynomial", polynomial),
    calling("collect_terms", polynomial),
    calling("expand_polynomial", `${polynomial} - (${JSON.parse(reference).SOSPolynomial})`),
    { role: "assistant", content: `<<<${reference}>>>` },
  ];
}

export default async function benchmark() {
  const { steps, seconds, microseconds } = await played(20_000, wholeEpisode);
  figure(`env, ${AT_ONCE} episodes at once`, steps / seconds, "steps/s", {
    atLeast: 5000,
    detail: `${Math.round(microseconds)} µs of CPU each`,
  });
  const abandon = ({ problem }) => [calling("expand_polynomial", problem.polynomial)];
  const [short, long] = [await played(75_000, abandon), await played(300_000, abandon)];
  figure("peak memory, 300,000 abandoned over 75,000", long.megabytes / short.megabytes, "×", {
    atMost: 1.25,
    detail: `${Math.round(long.megabytes)} MB and ${Math.round(short.megabytes)} MB`,
  });
}
