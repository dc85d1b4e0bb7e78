import NotFound from "./(dashboard)/not-found";

export const metadata = { title: "No such page" };

export default function NotFoundAlone() {
  return (
    <main className="grid min-h-dvh place-items-center">
      <NotFound />
    </main>
  );
}
