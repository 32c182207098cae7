import { PagegramError } from "./errors.js";

/** Awaits the import of a package that a plain install leaves out. `packages` is what to install for `feature`. */
export async function optionalPackage<M>(loading: Promise<M>, feature: string, packages: string): Promise<M> {
  try {
    return await loading;
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.endsWith("MODULE_NOT_FOUND")) throw error;
    throw new PagegramError(
      "missing-package",
      `${feature} needs more than a plain install. Run: npm install ${packages}`,
    );
  }
}
