import { useEffect, useRef, useState } from "preact/hooks";

/**
 * @template Question, Answer
 * @typedef {{ question?: Question, answer?: Answer, failure?: Error }} Reply
 */

/**
 * Keeps an answer up to date with a question that changes faster than it can be answered.
 *
 * One question is asked at a time, and of those that came up meanwhile only the last. The
 * previous reply stays until the next arrives, so that the page does not flicker.
 *
 * @template Question, Answer
 * @param {(question: Question) => Promise<Answer>} ask
 * @param {Question} question Compared by identity.
 */
export function useLatest(ask, question) {
  const [reply, setReply] = useState(/** @type {Reply<Question, Answer>} */ ({}));
  const asked = useRef(reply.question);

  useEffect(() => {
    const isWaiting = asked.current !== reply.question;
    if (isWaiting || reply.question === question) return;
    asked.current = question;
    ask(question).then(
      (answer) => setReply({ question, answer }),
      (failure) => setReply({ question, failure }),
    );
  }, [ask, question, reply]);

  return { ...reply, isStale: reply.question !== question };
}
