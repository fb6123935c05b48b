package org.pithmirror.site.theme;

import freemarker.core.HTMLOutputFormat;
import freemarker.template.ObjectWrapper;
import freemarker.template.SimpleNumber;
import freemarker.template.SimpleScalar;
import freemarker.template.TemplateBooleanModel;
import freemarker.template.TemplateHashModel;
import freemarker.template.TemplateModel;
import freemarker.template.TemplateModelException;
import freemarker.template.TemplateSequenceModel;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pithmirror.text.Markup;

/**
 * Shows a template the components of view records and nothing else, so that no Java method becomes
 * a promise.
 */
enum RecordModels implements ObjectWrapper {
  INSTANCE;

  /** Fields, since each accessor called by reflection would get a class of its own to compile. */
  private static final ClassValue<Map<String, Field>> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> type) {
          Map<String, Field> components = new HashMap<>();
          for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
              field.setAccessible(true);
              components.put(field.getName(), field);
            }
          }
          return components;
        }
      };

  @Override
  public @Nullable TemplateModel wrap(@Nullable Object value) throws TemplateModelException {
    if (value == null) {
      return null;
    }
    if (value instanceof String text) {
      return new SimpleScalar(text);
    }
    if (value instanceof Markup markup) {
      return HTMLOutputFormat.INSTANCE.fromMarkup(markup.html());
    }
    if (value instanceof Record view) {
      return new Components(view, COMPONENTS.get(view.getClass()));
    }
    if (value instanceof Boolean flag) {
      return flag ? TemplateBooleanModel.TRUE : TemplateBooleanModel.FALSE;
    }
    if (value instanceof Number number) {
      return new SimpleNumber(number);
    }
    return new Items((List<?>) value);
  }

  private record Components(Record view, Map<String, Field> fields) implements TemplateHashModel {
    @Override
    public @Nullable TemplateModel get(String key) throws TemplateModelException {
      Field field = fields.get(key);
      try {
        return field == null ? null : INSTANCE.wrap(field.get(view));
      } catch (ReflectiveOperationException e) {
        throw new TemplateModelException(e);
      }
    }

    @Override
    public boolean isEmpty() {
      return false;
    }
  }

  private record Items(List<?> items) implements TemplateSequenceModel {
    @Override
    public @Nullable TemplateModel get(int index) throws TemplateModelException {
      return index >= 0 && index < items.size() ? INSTANCE.wrap(items.get(index)) : null;
    }

    @Override
    public int size() {
      return items.size();
    }
  }
}
