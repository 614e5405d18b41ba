import { addBench } from "./bench";
import { start } from "./start";

start(addBench);
