// Bringing a contract's text: a file or pasted words, for a new contract or as a new revision.

import { finished, post, Refusal } from "../core/api.js";
import { pageOf } from "../core/contract.js";
import { ask } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/language.js";
import { announce, noteField, onLatest } from "../core/revising.js";
import { navigate } from "../core/router.js";
import { field, fold, input, select, textarea } from "../core/widgets.js";

function sourceFields() {
  const file = input("file", { type: "file", accept: ".docx,.pdf,.md,.txt" });
  return [
    field(t("Choose a file", "选择文件"), file, t("Word (.docx), PDF with text, Markdown or plain text.", "支持 Word（.docx）、文字版 PDF、Markdown 或纯文本。")),
    field(t("Or paste the text", "或粘贴文本"), textarea("text", { rows: 6, class: "prose" })),
  ];
}

const changesField = () =>
  field(t("Tracked changes in a Word file", "Word 文件中的修订"), select("changes", [
    ["accept", t("Read the text with them accepted", "按接受全部修订后的文本读取")],
    ["reject", t("Read the text as it was before them", "按修订前的文本读取")],
  ]));

function stageOf({ state, clauses }) {
  if (state === "waiting") return t("Waiting for its turn…", "正在排队……");
  if (!clauses) return t("Reading the file…", "正在读取文件……");
  return t(`Reading ${clauses} clauses into terms…`, `正在释读 ${clauses} 个条款……`);
}

async function send(path, { file, text, changes, ...details }, progress) {
  if (Boolean(file.name) === Boolean(text.trim())) {
    throw new Refusal(t("Choose a file or paste the text: one of the two.", "请选择文件或粘贴文本，二者取其一。"));
  }
  const given = Object.entries(details).filter(([, value]) => value !== "");
  const [words, bar] = [h("p.hint", { role: "status" }, t("Sending…", "正在上传……")), h("progress", { "aria-label": t("Progress", "进度") })];
  fill(progress, bar, words);
  try {
    const upload = new FormData();
    for (const [name, value] of [...given, ["changes", changes], ["file", file]]) upload.append(name, value);
    const job = await (file.name ? post(`${path}/upload`, upload) : post(path, { text, ...Object.fromEntries(given) }));
    return await finished(job, (now) => {
      if (now.progress) bar.value = now.progress;
      words.textContent = stageOf(now);
    });
  } finally {
    fill(progress);
  }
}

export async function newContract() {
  const progress = h("div");
  const title = field(t("Title", "标题"), input("title", { maxlength: 200 }), t("By default, the contract's own.", "默认采用合同自身的标题。"));
  const content = [sourceFields(), fold(t("More options", "更多选项"), null, title, changesField()), progress];
  const job = await ask(t("New contract", "新建合同"), content, t("Read the contract", "释读合同"), (values) => send("/agreements", values, progress));
  await navigate(pageOf(job.agreement, "review"));
}

export async function newText(deal) {
  const progress = h("div");
  const kept = h("p", t("Clauses that stay the same keep their answers, readings and approvals.", "未改动条款的答复、释读和认可均予保留。"));
  const content = [kept, sourceFields(), noteField(), fold(t("More options", "更多选项"), null, changesField()), progress];
  const submit = (values) => onLatest(deal, (base) => send(`${deal.path}/prose`, { ...values, base }, progress));
  const job = await ask(t("Propose a new text", "提交新文本"), content, t("Propose", "提交修改"), submit);
  await announce({ revision: job.revision, is_new: job.revision !== deal.revision });
}
