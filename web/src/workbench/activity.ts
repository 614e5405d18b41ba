/** The line that tells what Python is doing for one part of the page, and its Stop button. */
import { html } from "../explorers/toolkit/dom";
import type { News } from "./messages";
import { button, say } from "./parts";
import { stop } from "./python";

const PATIENCE_MS = 5000;

export class Activity {
  private readonly text = html("span", { role: "status" });
  private readonly bar = html("progress", { "aria-label": "Python download", hidden: "" });
  private timer = 0;
  isWorking = false;
  readonly stopButton = button("Stop", () => stop(), "is-stop");
  readonly element = html("div", { class: "workbench-activity" }, this.text, this.bar);

  constructor() {
    this.stopButton.hidden = true;
  }

  show(text: string): void {
    clearTimeout(this.timer);
    this.bar.hidden = true;
    say(this.text, text);
  }

  /** Does a job that needs Python and resolves to its last words. `from` gets the focus back. */
  async start(from: HTMLElement, job: () => Promise<string>): Promise<void> {
    if (this.isWorking) return;
    this.isWorking = true;
    this.stopButton.hidden = false;
    try {
      this.show(await job());
    } catch (error) {
      this.show((error as Error).message);
    }
    if (document.activeElement === this.stopButton) from.focus();
    this.stopButton.hidden = true;
    this.isWorking = false;
  }

  follow(news: News, doing: string): void {
    if (news.kind === "waiting") {
      this.show(`Waiting for ${news.text} to finish. If it never does, press Stop.`);
    } else if (news.kind === "running") {
      this.show(doing);
      const slow = news.text ? `Your answer to ${news.text}` : "This";
      const advice = `${doing} ${slow} is taking long. If a loop never ends, press Stop.`;
      this.timer = setTimeout(() => this.show(advice), PATIENCE_MS);
    } else if (news.kind === "loading") {
      this.show(news.share < 1 ? "Downloading Python, about 12 MB…" : "Starting Python…");
      this.bar.hidden = false;
      if (news.share < 1) this.bar.value = news.share;
      else this.bar.removeAttribute("value");
    }
  }
}
