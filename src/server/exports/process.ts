// A child process that writes one export. Killing it stops the work.
import { answerOrder } from "../child.js";
import { writeExport } from "./work.js";

answerOrder(writeExport);
