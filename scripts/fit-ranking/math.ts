import { computeDotProduct } from '../../src/ranking/scoring.ts';

export function computeSum(values: number[]): number {
  return values.reduce((a, b) => a + b, 0);
}

export function computeMean(values: number[]): number {
  return computeSum(values) / values.length;
}

/** Returns at most `count` evenly spaced items. The result is deterministic, and `seed` shifts it. */
export function sampleEvenly<T>(items: T[], count: number, seed = 0): T[] {
  if (items.length <= count) return items;
  const getItemIndex = (i: number): number => (Math.floor((i * items.length) / count) + seed * 7) % items.length;
  return Array.from({ length: count }, (_, i) => items[getItemIndex(i)] as T);
}

/** Returns the vector `a + factor * b`. */
function addScaled(a: number[], factor: number, b: number[]): number[] {
  return a.map((value, i) => value + factor * (b[i] ?? 0));
}

const MAX_ITERATIONS = 40;
const EPSILON = 1e-6;
const CONVERGENCE_TOLERANCE = 2e-5;

/** BFGS with finite-difference gradients, so that `computeLoss` can call the production scoring code. */
export function minimizeLoss(computeLoss: (point: number[]) => number, start: number[]): number[] {
  const estimateGradient = (point: number[], loss: number): number[] =>
    point.map((x, i) => (computeLoss(point.with(i, x + EPSILON)) - loss) / EPSILON);
  let inverseHessian: number[][] = start.map((_, i) => start.map((_, j) => (i === j ? 10 : 0)));
  let point = start;
  let loss = computeLoss(point);
  let gradient = estimateGradient(point, loss);
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    let step = inverseHessian.map((row) => -computeDotProduct(row, gradient));
    let nextLoss = computeLoss(addScaled(point, 1, step));
    // Backtracking line search. A loss of NaN fails the Armijo condition, and so halves the step too.
    while (computeDotProduct(step, step) > EPSILON ** 2) {
      if (nextLoss <= loss + 0.1 * computeDotProduct(step, gradient)) break;
      step = step.map((x) => x / 2);
      nextLoss = computeLoss(addScaled(point, 1, step));
    }
    const hasImproved = loss - nextLoss > CONVERGENCE_TOLERANCE;
    if (!hasImproved) break;
    point = addScaled(point, 1, step);
    loss = nextLoss;
    const gradientChange = addScaled(estimateGradient(point, loss), -1, gradient);
    gradient = addScaled(gradient, 1, gradientChange);
    if (computeDotProduct(step, gradientChange) > 0) {
      inverseHessian = updateInverseHessian(inverseHessian, step, gradientChange);
    }
  }
  return point;
}

function updateInverseHessian(inverseHessian: number[][], step: number[], gradientChange: number[]): number[][] {
  const curvature = computeDotProduct(step, gradientChange);
  const predictedStep = inverseHessian.map((row) => computeDotProduct(row, gradientChange));
  const factor = (1 + computeDotProduct(gradientChange, predictedStep) / curvature) / curvature;
  return inverseHessian.map((row, i) => {
    const actual = step[i] ?? 0;
    const predicted = predictedStep[i] ?? 0;
    return addScaled(addScaled(row, factor * actual - predicted / curvature, step), -actual / curvature, predictedStep);
  });
}
