package org.mockito;

import org.mockito.stubbing.Stubber;

class Mockito {
  static <T> T mock(Class<T> type, Object... settings); static <T> T spy(Class<T> type); static <T> T spy(T real); static <T> T verify(T mock, Object... mode);
  static Stubber doReturn(Object... values); static Stubber doThrow(Object... failures); static Stubber doNothing(); static Stubber doCallRealMethod();
  static Stubber doAnswer(org.mockito.stubbing.Answer answer); static InOrder inOrder(Object... mocks);
}
interface InOrder { <T> T verify(T mock, Object... mode); }
class ArgumentCaptor<T> { static <S> ArgumentCaptor<S> forClass(Class<S> type); T getValue(); java.util.List<T> getAllValues(); }
