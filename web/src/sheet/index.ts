// The workbench without its code editor, for a sheet of problems and for the progress page.
import { start } from "../workbench/start";

start();
