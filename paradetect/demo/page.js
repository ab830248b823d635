// What the page does without asking the server.
(() => {
  const POLL_MILLISECONDS = 4000;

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

  // Gradio would take an empty threshold box for its lowest value. It gets its default back, for all to see.

  for (const type of ["blur", "pointerup"]) {
    document.addEventListener(type, ({ target }) => {
      if (target.matches?.("input[type=number]") && target.value === "") {
        target.parentElement.querySelector("[data-testid=reset-button]")?.click();
      }
    }, true);
  }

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

  async function watchServer() {
    const { root, api_prefix: prefix, app_id: id } = window.gradio_config;
    try {
      const answer = await (await fetch(`${root}${prefix}/app_id`, { cache: "no-store" })).json();
      announce(answer.app_id === id ? "" : "The server has restarted. Copy any text that you need, and reload the page.");
    } catch {
      announce("The server does not answer. When it is back, reload the page.");
    }
    setTimeout(watchServer, POLL_MILLISECONDS);
  }
  setTimeout(watchServer, POLL_MILLISECONDS);
})();
