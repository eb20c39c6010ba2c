// The bundler imports a .tmx file as its text, and a .png file as its URL.
declare module "*.tmx" {
  const text: string;
  export default text;
}
declare module "*.png" {
  const url: string;
  export default url;
}
