// A service worker, for phones that show no other notification. A tap returns to the play page.

addEventListener("notificationclick", (event) => {
  event.notification.close();
  const play = new URL("../play", location).href;
  const pages = clients.matchAll({ includeUncontrolled: true });
  event.waitUntil(pages.then((all) => all.find((page) => page.url === play)?.focus() ?? clients.openWindow(play)));
});
