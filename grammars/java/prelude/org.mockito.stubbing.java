package org.mockito.stubbing;

interface Stubber { <T> T when(T mock); }
