import { verify } from "../../certificate/verify";
import type { Submission } from "../../syntax/submission";

export function verifySubmission(submission: Submission): { verdict: string } {
  return { verdict: verify(submission).kind };
}
