// What the page does without asking the server.
(() => {
  const POLL_MILLISECONDS = 4000, RETRY_MILLISECONDS = 1000, TYPED = "paradetect-typed";

  // A result stays only while the controls have the values that it answers.

  const asked = {};
  const keyOf = (values) => JSON.stringify(values, (_, value) => value?.path ?? value);
  const isExample = (file) => file.path.includes("paradetect-example-");
  const OUTDATED = '<div class="pd"><p class="pd-outdated" role="status">' +
    "The input has changed. Press the button above for its result.</p></div>";
  const FAILED = '<div class="pd"><div class="pd-verdict pd-error" role="alert"><h2>There is no result</h2>' +
    "<p>The server was too busy, or could not finish. Try again, and reload the page if that does not help.</p>" +
    "</div></div>";
  const UNCHANGED = () => ({ __type__: "update" });

  window.paradetect = {
    ask(name, values) {
      asked[name] = keyOf(values);
      return values;
    },
    ifCurrent: (name, result, values) => (!result || asked[name] === keyOf(values) ? UNCHANGED() : OUTDATED),
    failed: () => FAILED,
    // The upload boxes' files and the prompt, without what is left of the example.
    withoutExample(boxes, prompt, examplePrompt) {
      const own = (files) => {
        const kept = (files ?? []).filter((file) => !isExample(file));
        return kept.length === (files ?? []).length ? UNCHANGED() : kept.length ? kept : null;
      };
      return [...boxes.map(own), prompt === examplePrompt ? "" : UNCHANGED()];
    },
  };

  // Gradio would take an empty threshold box for its lowest value, and 80 for 1. An empty one gets its default back,
  // for all to see, and any other number goes to the server as it is, which says what the range is.

  for (const type of ["blur", "pointerup"]) {
    document.addEventListener(type, (event) => {
      const box = event.target;
      if (!box.matches?.("input[type=number]")) return;
      if (box.value === "") box.parentElement.querySelector("[data-testid=reset-button]")?.click();
      else if (box.validity.rangeOverflow || box.validity.rangeUnderflow) event.stopImmediatePropagation();
    }, true);
  }

  // Gradio would discard a whole choice of files for one that is too large.

  function withoutLargeFiles(files, box) {
    const limit = window.gradio_config.max_file_size, kept = new DataTransfer();
    const refused = [...files].filter((file) => file.size > limit || !kept.items.add(file)).map((file) => file.name);
    if (box.nextElementSibling?.matches(".pd-refused")) box.nextElementSibling.remove();
    if (refused.length) {
      const textContent = `Left out, since the limit is ${Math.round(limit / 2 ** 20)} MB a file: ${refused.join(", ")}`;
      box.after(Object.assign(document.createElement("p"), { className: "pd-refused", role: "alert", textContent }));
    }
    return kept;
  }

  document.addEventListener("change", ({ target }) => {
    const box = target.matches?.("input[type=file]") && target.closest(".pd-upload");
    if (box) target.files = withoutLargeFiles(target.files, box).files;
  }, true);

  document.addEventListener("drop", (event) => {
    const box = event.target.closest?.(".pd-upload");
    if (box) Object.defineProperty(event, "dataTransfer", { value: withoutLargeFiles(event.dataTransfer.files, box) });
  }, true);

  // A browser says only "failed" of a download that has been deleted.

  document.addEventListener("click", async ({ target }) => {
    const link = target.closest?.(".pd-download a");
    if (link && !(await fetch(link.href, { method: "HEAD" })).ok) {
      link.parentElement.textContent = "This file has been deleted from the server. Press the button above again.";
    }
  });

  // A server that has restarted knows neither this page nor its uploads.

  function announce(message) {
    let banner = document.getElementById("pd-server");
    if (!message) return banner?.remove();
    if (!banner) {
      banner = Object.assign(document.createElement("div"), { id: "pd-server", role: "alert" });
      const button = Object.assign(document.createElement("button"), { textContent: "Reload" });
      button.addEventListener("click", () => location.reload());
      banner.append(document.createElement("span"), button);
      document.body.append(banner);
    }
    if (banner.firstChild.textContent !== message) banner.firstChild.textContent = message;
  }

  // After a request has failed, Gradio reloads the page. So a request waits for the connection to come back.

  const plainFetch = window.fetch;
  window.fetch = async (resource, options) => {
    for (;;) {
      try {
        return await plainFetch(resource, options);
      } catch (error) {
        if (!(error instanceof TypeError && String(resource).includes("/queue/"))) throw error;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      }
    }
  };

  // If an answer breaks off, Gradio reloads all the same. What was typed is then put back.

  const labelOf = (box) => box.closest("label")?.textContent.trim();
  const typed = JSON.parse(sessionStorage.getItem(TYPED) ?? "{}");
  sessionStorage.removeItem(TYPED);

  addEventListener("pagehide", () => {
    if (!document.querySelector(".toast-body.error")) return;
    const boxes = [...document.querySelectorAll("textarea")];
    sessionStorage.setItem(TYPED, JSON.stringify(Object.fromEntries(boxes.map((box) => [labelOf(box), box.value]))));
  });

  new MutationObserver(() => {
    for (const box of document.querySelectorAll("textarea")) {
      if (!(labelOf(box) in typed)) continue;
      box.value = typed[labelOf(box)];
      delete typed[labelOf(box)];
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }).observe(document.documentElement, { childList: true, subtree: true });

  // A lost connection looks to the server like a closed page, so a page that closes says so.

  addEventListener("pagehide", () => navigator.sendBeacon(`${window.gradio_config.root}/leave`, window.__gradio_session_hash__));

  async function watchServer() {
    const { root, api_prefix: prefix, app_id: id } = window.gradio_config;
    try {
      const answer = await (await fetch(`${root}${prefix}/app_id`, { cache: "no-store" })).json();
      announce(answer.app_id === id ? "" : "The server has restarted. Copy any text that you need, and reload the page.");
    } catch {
      announce("The server does not answer. Your input stays here until it is back.");
    }
    setTimeout(watchServer, POLL_MILLISECONDS);
  }
  setTimeout(watchServer, POLL_MILLISECONDS);
})();
