// Runs in any browser, so it keeps to ES5: starts the shell or says what is missing.
(function () {
  var words = JSON.parse(document.getElementById("words").textContent)[document.documentElement.lang];
  // The smallest modules that use these features of WebAssembly.
  var HEAD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0];
  var SIMD = HEAD.concat([10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11]);
  var EXCEPTIONS = HEAD.concat([10, 8, 1, 6, 0, 6, 64, 25, 11, 11]);

  function works(test) {
    try {
      return Boolean(test());
    } catch (error) {
      return false;
    }
  }

  var needs = {
    "WebAssembly SIMD": function () { return WebAssembly.validate(new Uint8Array(SIMD)); },
    "WebAssembly exceptions": function () { return WebAssembly.validate(new Uint8Array(EXCEPTIONS)); },
    "Service Worker": function () { return navigator.serviceWorker; },
    "Web Locks": function () { return navigator.locks; },
    "IndexedDB": function () { return indexedDB && localStorage; },
    "OffscreenCanvas": function () { return new OffscreenCanvas(1, 1).getContext("2d"); },
    "DecompressionStream": function () { return window.DecompressionStream; },
    "SharedArrayBuffer": function () { return window.crossOriginIsolated === false || window.SharedArrayBuffer; }
  };
  var missing = Object.keys(needs).filter(function (name) { return !works(needs[name]); });
  var insecure = window.isSecureContext === false || location.protocol === "file:";

  if (insecure || missing.length) {
    var notice = document.getElementById("notices").appendChild(document.createElement("div"));
    var name = insecure ? "needs_https" : "unsupported";
    notice.setAttribute("data-notice", name);
    notice.appendChild(document.createElement("p")).textContent = words[name];
    if (!insecure) notice.appendChild(document.createElement("small")).textContent = missing.join(", ");
  } else {
    var script = document.createElement("script");
    script.type = "module";
    script.src = "shell/shell.js";
    document.head.appendChild(script);
  }
})();
