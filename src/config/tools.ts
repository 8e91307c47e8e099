/** All that needs the HCL parser, so that it can be loaded on first use. */
export { Configuration } from './configuration.ts';
export { hollowsIn, placeOfHollow, possibleHollowsIn } from './hollows.ts';
export { reproductionOf } from './reproduction.ts';
