import { fileURLToPath } from "node:url";

/** This module is bundled into dist/node, beside dist/app. */
export const APP_FOLDER = fileURLToPath(new URL("../app", import.meta.url));
