// What the bundler makes of these files.
declare module "*.tmx" {
  const text: string;
  export default text;
}
declare module "*.png" {
  const url: string;
  export default url;
}
