export { runTool } from "../../harness/tools";
