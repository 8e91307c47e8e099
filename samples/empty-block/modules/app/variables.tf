variable "team" {
  default = "billing"
}

variable "choice" {
  type    = string
  default = null
}

variable "extra" {
  type = list(string)
}

variable "settings" {
  type = list(object({ choice = optional(string) }))
}
