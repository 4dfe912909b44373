// Starts a job by the settings on show, and goes to its page.
import { useEffect, useRef, useState } from "preact/hooks";
import { sum } from "../../src/base/collections.js";
import { WordedError } from "../../src/base/errors.js";
import type { Wording } from "../../src/base/languages.js";
import { describeBytes } from "../../src/base/limits.js";
import type { Catalogue, JobState, RunSettings } from "../../src/server/api.js";
import { useAttempt } from "../ui/attempt.js";
import { validate } from "../views/settings/config-file.js";
import { runSettingsOf } from "../views/settings/draft.js";
import { type Loaded, loadDraft } from "../views/settings/saved.js";
import { newJobRoute, request } from "./client.js";
import { send, type Upload } from "./upload.js";

let handedOver: Promise<Upload[]> | undefined;

/** For files that are dropped on a job's page: the start page uploads them. */
export function handOver(dropped: Promise<Upload[]>): void {
  handedOver = dropped;
  // The start page reports it.
  dropped.catch(() => undefined);
  location.assign("#/");
}

const SETTINGS_UNSEEN = {
  en: "Nothing was uploaded, since your saved settings cannot be used. Look at the settings below, and try again.",
  zh: "保存的设置无法使用，因此没有上传。请先查看下方的设置，再重试。",
};

function refuseOversize(uploads: readonly Upload[], most: number): void {
  if (sum(uploads.map(({ file }) => file.size)) <= most) return;
  const limit = describeBytes(most);
  throw new WordedError({
    en: `That is more than the upload limit of ${limit}. Start the server with --root, and give it the path.`,
    zh: `超过上传上限 ${limit}。请用 --root 启动服务，再填入路径。`,
  });
}

interface NewJob {
  readonly sending?: { readonly share: number; cancel(): void };
  readonly error?: Wording;
  upload(chosen: Promise<Upload[]>): void;
  ask(input: { readonly path: string } | { readonly sample: string }): void;
}

export function useNewJob({ maxUploadBytes }: Catalogue, shown: Loaded | undefined): NewJob {
  const [sending, setSending] = useState<NewJob["sending"]>();
  const [error, attempt] = useAttempt();
  const isStarting = useRef(false);
  const start = async (create: (settings: RunSettings) => Promise<JobState | undefined>): Promise<void> => {
    if (isStarting.current) return;
    isStarting.current = true;
    let job: JobState | undefined;
    try {
      const { draft, damage, refusal } = shown ?? (await loadDraft());
      if (!shown && (damage || refusal)) throw new WordedError(SETTINGS_UNSEEN);
      // Before a long upload, not after it.
      await validate(draft);
      job = await create(runSettingsOf(draft));
    } finally {
      // After a success it stays set, until this page has gone.
      isStarting.current = job !== undefined;
      if (job) location.assign(`#/${job.id}`);
      else setSending(undefined);
    }
  };
  const sendAll = async (uploads: readonly Upload[]): Promise<void> => {
    if (uploads.length === 0) return;
    refuseOversize(uploads, maxUploadBytes);
    const controller = new AbortController();
    const show = (share: number): void => setSending({ share, cancel: () => controller.abort() });
    await start((settings) => {
      show(0);
      return send(uploads, settings, show, controller.signal);
    });
  };
  const upload: NewJob["upload"] = (chosen) => attempt(chosen.then(sendAll));
  useEffect(() => {
    if (handedOver) upload(handedOver);
    handedOver = undefined;
  }, []);
  return {
    sending,
    error,
    upload,
    ask: (input) => attempt(start((settings) => request<JobState>(newJobRoute(), { ...input, ...settings }))),
  };
}
