import { SAMPLE_NAMES, sample } from '../support/files.js';
import { findingsIn } from '../support/traces.js';

const IPV6 = 'panic google 6.21.0 resourceComputeInstanceUpdate:2211 ApplyResourceChange google_compute_instance';

/** Kind, component, version, culprit, request and resource type of each finding. */
const EXPECTED = {
  'aws.log': [
    'panic aws 3.74.1 readCapacityReservationSpecificationFromConfig:1729 ApplyResourceChange aws_launch_template',
  ],
  'bystanders.log': ['panic google 6.21.0 expandCors:1113 ApplyResourceChange google_storage_bucket'],
  'core-crash.log': ['panic terraform (*PathMatcher).GetChildWithKey:154'],
  'core-function-panic.log': ['panic terraform init.func19:581'],
  'core-unlabelled.log': ['panic terraform 1.5.7 MustParseProviderPart:193'],
  'crash.log': [IPV6],
  'debug.log': [IPV6],
  'drift.log': ['drift google google_compute_forwarding_rule'],
  'empty-block.log': ['panic aws 4.67.0 expandNotificationProperty:442 ApplyResourceChange aws_glue_job'],
  'inconsistent-result.log': ['diagnostic google google_compute_subnetwork'],
  'killed.log': ['plugin-exit google 6.21.0 ApplyResourceChange google_compute_instance'],
  'opentofu-no-trace.log': ['plugin-exit google ApplyResourceChange google_compute_instance'],
  'ordinary-error.log': [],
  'removed-fields.log': ['diagnostic google google_compute_instance_group_manager'],
  'terraform-0.12-azurerm.log': ['panic azurerm 2.20.0 ExpandZones:54 ApplyResourceChange azurerm_virtual_machine'],
  'terraform-json.log': [IPV6],
  'terragrunt-two-crashes.log': [
    'panic google 6.21.0 FlattenMetadata:122 ApplyResourceChange google_compute_project_metadata_item',
    IPV6,
  ],
};

const summary = ({ kind, component, culprit, rpc, resource }) =>
  [kind, component?.name, component?.version, culprit && `${culprit.function}:${culprit.line}`, rpc, resource?.type]
    .filter(Boolean)
    .join(' ');

test.each(SAMPLE_NAMES)('reads %s', async (name) => {
  expect((await findingsIn(sample(name))).map(summary)).toEqual(EXPECTED[name]);
});
