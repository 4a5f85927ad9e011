import { expose } from "comlink";
import { jobs } from "../src/engine/jobs";

expose(jobs);
