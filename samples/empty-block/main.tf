module "app" {
  source   = "./modules/app"
  extra    = [""]
  settings = [{}]
}
