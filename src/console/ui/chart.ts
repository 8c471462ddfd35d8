/** How the axes of every chart are drawn. */
export const AXIS = { axisLine: false, tickLine: false, tick: { fill: 'var(--mantine-color-dimmed)', fontSize: 12 } };
