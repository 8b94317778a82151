// The build puts these where the bundler finds them, and the bundler inlines them as text.
declare module "*.txt" {
  const text: string;
  export default text;
}
