/**
 * What a thread runs. In Node, it gives the URL of a module whose default export takes the task. In
 * a browser, it starts a Worker, which gets the task as a message and sends one when done.
 */
export type ThreadEntry = () => URL | Worker;
