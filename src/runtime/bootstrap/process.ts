// The build gives cc-hooks-ts this for `node:process`, which as an import would have each of its properties copied.
export default process;
