/** A test that a response is that of an error. */
export const failureTest =
  /(!|not )\w+\.(ok|IsSuccess\w*)\b|status_?(code)? *(!==? *(2|http\.StatusOK)|>=? *[345]|===? *[45])/gi;
