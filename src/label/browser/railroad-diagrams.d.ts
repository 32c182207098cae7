declare module "railroad-diagrams" {
  export interface Track {
    toSVG(): SVGElement;
  }
  type Tracks = (...tracks: Track[]) => Track;
  const railroad: Record<"Diagram" | "Sequence" | "Optional" | "OneOrMore" | "ZeroOrMore", Tracks> &
    Record<"Terminal" | "NonTerminal" | "Comment", (text: string) => Track> & {
      Choice: (usual: number, ...tracks: Track[]) => Track;
    };
  export default railroad;
}
