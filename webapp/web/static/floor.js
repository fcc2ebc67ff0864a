// Tells a browser that it is too old for this page. Written in ES3, so that any browser can say it.
(function () {
  var notice = document.getElementById("too-old");
  // Each test is for something that came with that Safari: 12 for the clock, and 15.4 for the rest.
  var passes = notice.getAttribute("data-floor") === "clock" ? "flatMap" in [] : "HTMLDialogElement" in window;
  if (!passes) notice.removeAttribute("hidden");
})();
