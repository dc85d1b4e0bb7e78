import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { launch } from "./processes";
import type { Scratch } from "./scratch";
import { until } from "./until";

const isListening = (port: number) =>
  new Promise<boolean>((resolve) => {
    const socket = connect(port, "127.0.0.1", () => resolve(Boolean(socket.destroy()))).on("error", () =>
      resolve(false),
    );
  });

/** Runs the example in `deploy`, changed only in its ports, its name and its certificate. */
export async function startNginx(
  scratch: Scratch,
  port: number,
  replicaPorts: number[],
  pemFile: string,
): Promise<void> {
  const directory = scratch.directory("nginx");
  const example = readFileSync("deploy/nginx.conf", "utf8")
    .replace(/:470([01])/g, (_, index) => `:${replicaPorts[index]}`)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace("wheelhouse.example.com", "localhost")
    .replace(/\/etc\/ssl\/\S+\.pem/g, pemFile);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  const file = join(directory, "nginx.conf");
  writeFileSync(
    file,
    `daemon off; master_process off; pid pid; events {} http { access_log off; ${temporary.join(" ")}\n${example} }`,
  );
  launch(scratch, ["nginx", "-p", directory, "-c", file, "-e", "stderr"], {
    PATH: `${process.env.PATH}:/usr/sbin`,
  });
  await until(() => isListening(port), "nginx");
}
