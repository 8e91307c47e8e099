resource "aws_glue_job" "main" {
  name = "${var.team}-ledger"
  role_arn = "arn:aws:iam::123456789012:role/example"
  command {
    script_location = "example"
  }
  notification_property {
  }
  connections = [""]
  execution_property {
  }
}
