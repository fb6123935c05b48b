package org.pithmirror.io;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;

/**
 * Records as bytes for the index's columns. They need no version: an index never outlives the code.
 */
public final class Stored {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          .visibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
          .build();

  private Stored() {}

  public static byte[] of(Record value) {
    try {
      return JSON.writeValueAsBytes(value);
    } catch (IOException e) {
      throw new IndexException(e);
    }
  }

  public static <T extends Record> T read(byte[] stored, Class<T> type) {
    try {
      return JSON.readValue(stored, type);
    } catch (IOException e) {
      throw new IndexException(e);
    }
  }
}
