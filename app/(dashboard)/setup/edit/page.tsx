export { EditPage as default } from "@/app/definition-pages";

export const metadata = { title: "Editor" };
